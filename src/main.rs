#[global_allocator]
static ALLOCATOR: batchlab_base::memory::Counting = batchlab_base::memory::Counting;

fn main() -> std::process::ExitCode {
    batchlab_cli::main()
}
