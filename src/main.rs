fn main() -> std::process::ExitCode {
    fyrd::cli::main()
}
