//! Shell completions.

use crate::support::run;

#[test]
fn each_shell_gets_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = run(&["completions", shell]);
        assert_eq!(run.status, Some(0));
        assert!(run.stdout.contains("nboard") && run.stdout.contains("all-moves"), "{shell}");
    }
}
