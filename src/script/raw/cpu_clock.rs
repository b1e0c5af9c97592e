//! The processor time that a thread has used, as another thread can read it.

use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub struct CpuClock(usize);

#[cfg(unix)]
impl CpuClock {
    pub fn of_this_thread() -> Self {
        // SAFETY: it has no conditions.
        Self(unsafe { libc::pthread_self() } as usize)
    }

    /// # Safety
    /// The thread has not ended.
    #[cfg(not(target_vendor = "apple"))]
    pub unsafe fn read(self) -> Duration {
        // SAFETY: the caller's promise. Zeroes are a valid time.
        unsafe {
            let (mut clock, mut time) = (0, std::mem::zeroed::<libc::timespec>());
            libc::pthread_getcpuclockid(self.0 as libc::pthread_t, &raw mut clock);
            libc::clock_gettime(clock, &raw mut time);
            Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
        }
    }

    /// # Safety
    /// The thread has not ended.
    #[cfg(target_vendor = "apple")]
    pub unsafe fn read(self) -> Duration {
        // SAFETY: the caller's promise. The count is that of the structure, in which zeroes are valid.
        unsafe {
            let (mut info, mut count) = (std::mem::zeroed::<libc::thread_basic_info>(), libc::THREAD_BASIC_INFO_COUNT);
            let thread = libc::pthread_mach_thread_np(self.0 as libc::pthread_t);
            libc::thread_info(thread, libc::THREAD_BASIC_INFO as _, (&raw mut info).cast(), &raw mut count);
            let duration =
                |time: libc::time_value_t| Duration::new(time.seconds as u64, time.microseconds as u32 * 1000);
            duration(info.user_time) + duration(info.system_time)
        }
    }
}

#[cfg(windows)]
impl CpuClock {
    pub fn of_this_thread() -> Self {
        // SAFETY: it has no conditions.
        Self(unsafe { windows_sys::Win32::System::Threading::GetCurrentThreadId() } as usize)
    }

    /// # Safety
    /// The thread has not ended.
    pub unsafe fn read(self) -> Duration {
        use windows_sys::Win32::Foundation::{CloseHandle, FILETIME};
        use windows_sys::Win32::System::Threading::{GetThreadTimes, OpenThread, THREAD_QUERY_LIMITED_INFORMATION};

        let [mut start, mut end, mut kernel, mut user] = [FILETIME { dwLowDateTime: 0, dwHighDateTime: 0 }; 4];
        // SAFETY: the handle is used only while it is open.
        unsafe {
            let thread = OpenThread(THREAD_QUERY_LIMITED_INFORMATION, 0, self.0 as u32);
            GetThreadTimes(thread, &raw mut start, &raw mut end, &raw mut kernel, &raw mut user);
            CloseHandle(thread);
        }
        let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
    }
}
