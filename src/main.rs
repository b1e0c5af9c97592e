#[global_allocator]
static ALLOCATOR: batchlab::memory::Counting = batchlab::memory::Counting;

fn main() -> std::process::ExitCode {
    batchlab::cli::main()
}
