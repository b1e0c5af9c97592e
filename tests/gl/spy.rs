//! A painter whose real GL calls are logged.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_void};

use batchlab_batch::Frame;
use batchlab_gl::{Headless, PaintOptions, Painter, Stats};
use glow::HasContext;

#[derive(Debug)]
pub struct Call {
    pub name: &'static str,
    /// Pointers are logged as addresses.
    pub arguments: Vec<usize>,
}

thread_local!(static LOG: RefCell<Vec<Call>> = RefCell::default());

/// Defines `intercept`, which puts a logging function in front of each one that is listed.
macro_rules! spy_on {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {
        fn intercept(name: &CStr, real: *const c_void) -> *const c_void {
            $(if name.to_bytes() == stringify!($name).as_bytes() && !real.is_null() {
                thread_local!(static REAL: Cell<*const c_void> = Cell::default());
                extern "system" fn logged($($argument: $type),*) {
                    let call = Call { name: stringify!($name), arguments: vec![$($argument as usize),*] };
                    LOG.with_borrow_mut(|log| log.push(call));
                    // SAFETY: this is the address of the GL function of that name, whose signature is as listed.
                    let real = unsafe { std::mem::transmute::<*const c_void, extern "system" fn($($type),*)>(REAL.get()) };
                    real($($argument),*);
                }
                REAL.set(real);
                return logged as *const c_void;
            })*
            real
        }
    };
}

type Pointer = *const c_void;

spy_on! {
    glDrawArrays(mode: u32, first: i32, count: i32);
    glDrawElements(mode: u32, count: i32, kind: u32, offset: Pointer);
    glBufferData(target: u32, size: isize, data: Pointer, usage: u32);
    glBufferSubData(target: u32, offset: isize, size: isize, data: Pointer);
    glVertexAttribPointer(index: u32, size: i32, kind: u32, normalized: u8, stride: i32, offset: Pointer);
    glGenVertexArrays(count: i32, names: Pointer);
    glGenVertexArraysOES(count: i32, names: Pointer);
    glBindVertexArray(name: u32);
    glBindVertexArrayOES(name: u32);
    glLinkProgram(program: u32);
    glGenTextures(count: i32, names: Pointer);
    glDeleteTextures(count: i32, names: Pointer);
    glTexImage2D(target: u32, level: i32, inner: i32, w: i32, h: i32, border: i32, format: u32, kind: u32, data: Pointer);
}

pub struct Log(Vec<Call>);

impl Log {
    /// The calls made on this thread since the last log was taken.
    pub fn take() -> Self {
        Self(LOG.take())
    }

    /// The calls whose names hold `part`.
    pub fn calls(&self, part: &'static str) -> impl Iterator<Item = &Call> {
        self.0.iter().filter(move |call| call.name.contains(part))
    }

    pub fn count(&self, part: &'static str) -> usize {
        self.calls(part).count()
    }
}

pub struct Spy {
    pub painter: Painter,
    pub headless: Headless,
}

impl Spy {
    pub fn new() -> Self {
        crate::require_gles2();
        let headless = Headless::with_loader(intercept).unwrap();
        Self { painter: Painter::new(headless.gl()).unwrap(), headless }
    }

    /// The first log also holds the calls that made the painter.
    pub fn paint(&mut self, frame: &Frame) -> (Stats, Log) {
        let stats = self.painter.paint(frame, &PaintOptions::default()).unwrap();
        // SAFETY: the context is current.
        assert_eq!(unsafe { self.headless.gl().get_error() }, glow::NO_ERROR);
        (stats, Log::take())
    }

    /// Counts each uniform, of either shader, as whole vectors: no driver needs more.
    pub fn uniform_vectors(&self, program: usize) -> i32 {
        let (gl, program) = (self.headless.gl(), glow::NativeProgram((program as u32).try_into().unwrap()));
        // SAFETY: the context is current, and the painter keeps its programs.
        let uniforms =
            unsafe { (0..gl.get_active_uniforms(program)).map(|index| gl.get_active_uniform(program, index)) };
        let vectors = |uniform: glow::ActiveUniform| match uniform.utype {
            glow::FLOAT | glow::FLOAT_VEC2 | glow::FLOAT_VEC4 | glow::SAMPLER_2D => uniform.size,
            glow::FLOAT_MAT4 => uniform.size * 4,
            other => panic!("a uniform of type {other:#x}"),
        };
        uniforms.flatten().map(vectors).sum()
    }
}
