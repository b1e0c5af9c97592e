//! Runs the binary in a project's folder.

use std::process::{Command, Output};

pub use batchlab_test_support::*;

pub trait Binary {
    /// With no display.
    fn command(&self, arguments: &[&str]) -> Command;

    fn batchlab(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }
}

impl Binary for Project {
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_batchlab"));
        command.current_dir(self.folder.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").args(arguments);
        command.env("LANGUAGE", "en");
        command
    }
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Gives all that it printed.
#[track_caller]
pub fn run(project: &Project, command: &str, status: i32) -> String {
    let output = project.batchlab(&command.split(' ').collect::<Vec<_>>());
    let text = stdout(&output) + &stderr(&output);
    assert_eq!(output.status.code(), Some(status), "{command}: {text}");
    text
}

#[track_caller]
pub fn json(project: &Project, command: &str) -> serde_json::Value {
    serde_json::from_str(&run(project, &format!("{command} --json"), 0)).unwrap()
}

/// A game whose menu has a button to a shop of 6 draw calls, and one that fails. The shop's nodes and the error have
/// this text.
pub fn two_screens(text: &str) -> Project {
    let menu = "local scene = cc.Scene:create()
        local function button(x, act)
            ccui.Button:create('lab/button-green.png'):move(x, 320):addTo(scene):addClickEventListener(act)
        end
        button(200, function() cc.Director:getInstance():replaceScene(require('Shop')()) end)
        button(700, function() error(TEXT) end)
        cc.Director:getInstance():runWithScene(scene)";
    let shop = "return function()
        local scene = cc.Scene:create()
        for i = 1, 3 do
            cc.Sprite:create('lab/coin.png'):move(i * 240, 160):addTo(scene):setName(TEXT)
            cc.Sprite:create('lab/key.png'):move(i * 240, 480):addTo(scene)
        end
        return scene
    end";
    let [menu, shop] = [menu, shop].map(|code| code.replace("TEXT", &format!("[[{text}]]")));
    Project::new("").with("src/main.lua", menu).with("src/Shop.lua", shop)
}
