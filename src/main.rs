fn main() -> std::process::ExitCode {
    // glibc otherwise raises this threshold after the first large picture is freed, and then keeps
    // the memory of every later one: a long `watch` would double in size.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a parameter of the allocator, before any other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
    fyrd::cli::main()
}
