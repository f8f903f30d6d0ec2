//! Runs the built program as a user does.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A user with an empty data folder and working folder, both with names outside ASCII.
pub struct User {
    pub folder: PathBuf,
    _root: TempDir,
}

impl User {
    pub fn new() -> User {
        let root = TempDir::new().unwrap();
        let folder = root.path().join("Zoë 用户");
        fs::create_dir_all(folder.join("home/scenarios")).unwrap();
        User { folder, _root: root }
    }

    pub fn save(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.folder.join(file), bytes).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fyrd"));
        command.args(line.split(' ')).current_dir(&self.folder);
        command.env("FYRD_HOME", self.folder.join("home"));
        command
    }

    #[track_caller]
    pub fn text(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, line: &str, message: &str) {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        // A panic's status is 101.
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && said.contains(message),
            "{line}: {said}"
        );
    }
}
