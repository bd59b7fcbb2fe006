//! Hearing the signals that end a program, so that the terminal can be put back first.

/// Calls `heard` on a thread of its own for each SIGHUP, SIGINT, SIGQUIT and SIGTERM, but for those
/// that the program was started with ignored. Where they cannot be caught, they act as ever.
#[cfg(unix)]
pub fn listen(heard: impl FnMut(i32) + Send + 'static) {
    // Safe Rust cannot ask which are ignored. A shell inherits that, and may trap only the others.
    const NAME_THE_OTHERS: &str = r#"for n in 1 2 3 15; do trap "echo $n" $n; kill -$n $$; done"#;
    let mut shell = std::process::Command::new("/bin/sh");
    let Ok(said) = shell.env_clear().args(["-c", NAME_THE_OTHERS]).output() else { return };
    let said = String::from_utf8_lossy(&said.stdout);
    let heeded = said.lines().filter_map(|number| number.parse::<i32>().ok());
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) {
        std::thread::spawn(move || signals.forever().for_each(heard));
    }
}

#[cfg(windows)]
pub fn listen(mut heard: impl FnMut(i32) + Send + 'static) {
    let _ = ctrlc::set_handler(move || heard(signal_hook::consts::SIGINT));
}

/// Ends the program as the signal would have, so that a shell can tell what ended it.
pub fn obey(signal: i32) {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
