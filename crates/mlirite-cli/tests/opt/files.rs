//! Input, output and diagnostics.

use crate::{Outcome, SOURCE, command, opt};
use std::{fs, io};

#[test]
fn files_are_read_as_editors_save_them() {
    let source = format!("// é\n{SOURCE}");
    let (windows, expected) = (format!("\u{feff}{}", source.replace('\n', "\r\n")), opt(&[], &source).text());
    for bytes in [
        source.trim_end().as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(opt(&[], bytes).text(), expected);
    }
    opt(&[], "// first\r\rbad").assert_fails("<stdin>:3:1: error");
    assert_eq!(opt(&[], "").text(), "module {\n}\n\n");
}

#[test]
fn malformed_bytes_are_refused() {
    opt(&[], b"\n// \xe9\n").assert_fails("<stdin>:2:4: error: these bytes are not valid UTF-8");
    opt(&[], b"\xff\xfe\x00\xd8a\x00").assert_fails("not valid UTF-16LE");
    opt(&[], b"\xfe\xff\x00").assert_fails("not valid UTF-16BE");
    opt(&[], SOURCE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).assert_fails("looks like UTF-16");
    opt(&["no-such-file.mlir"], "").assert_fails("cannot read `no-such-file.mlir`");
}

#[test]
fn bytecode_is_written_and_read() {
    let bytecode = opt(&["--emit-bytecode"], SOURCE).output;
    assert!(bytecode.starts_with(b"ML\xefR"));
    assert_eq!(opt(&["--split-input-file"], &bytecode).text(), opt(&[], SOURCE).text());
    for subcommand in ["graph", "rustify", "compile"] {
        let outcome = Outcome::of(&mut command(subcommand, &["-"]), &bytecode);
        assert_eq!((outcome.code, outcome.errors.as_str()), (Some(0), ""), "{subcommand}");
    }
    assert_eq!(opt(&[], &bytecode[..bytecode.len() / 2]).code, Some(1));
}

#[test]
fn a_failure_leaves_the_output_file_as_it_was() {
    let directory = tempfile::tempdir().unwrap();
    let run = |input: &str| {
        Outcome::of(command("opt", &["--split-input-file", "-o", "out.mlir"]).current_dir(&directory), input)
    };
    assert_eq!(run(SOURCE).text(), "");
    run("module {}\n// -----\nbad").assert_fails("unknown");
    assert_eq!(fs::read(directory.path().join("out.mlir")).unwrap(), opt(&[], SOURCE).output);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    opt(&["-o", directory.path().to_str().unwrap()], SOURCE).assert_fails("cannot write");
}

#[test]
#[cfg(unix)]
fn output_keeps_permissions_and_links_and_does_not_replace_a_pipe() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    let directory = tempfile::tempdir().unwrap();
    let [file, link, fresh, usual, pipe] =
        ["file", "link", "fresh", "usual", "pipe"].map(|name| directory.path().join(name));
    let write = |path: &std::path::Path| opt(&["-o", path.to_str().unwrap()], "").text();
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").and_then(|()| fs::write(&file, "old")).and_then(|()| symlink("file", &link)).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write(&link);
    write(&fresh);
    assert!(link.is_symlink());
    assert_eq!((fs::read_to_string(&file).unwrap().as_str(), mode(&file)), ("module {\n}\n\n", 0o640));
    assert_eq!(mode(&fresh), mode(&usual));

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let _both_ends = fs::File::options().read(true).write(true).open(&pipe).unwrap();
    write(&pipe);
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_is_no_error() {
    for (subcommand, argument) in [("opt", "-"), ("opt", "--help"), ("opt", "--list-passes"), ("graph", "-")] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(Outcome::of(command(subcommand, &[argument]).stdout(writer), SOURCE).text(), "");
    }
}

#[test]
fn a_diagnostic_quotes_its_line_from_a_file() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("in.mlir"), "\u{feff}\r\n\tmodule @\"é\" { bad }\r\n").unwrap();
    let mut command = command("opt", &["in.mlir"]);
    let plain = Outcome::of(command.current_dir(&directory), "");
    plain.assert_fails("in.mlir:2:17: error: custom op 'bad' is unknown");
    plain.assert_fails("\n\tmodule @\"é\" { bad }\n\t              ^\n");
    assert!(!plain.errors.contains('\u{1b}'));

    let coloured = Outcome::of(command.env("CLICOLOR_FORCE", "1"), "");
    coloured.assert_fails("\u{1b}[");
    coloured.assert_fails("^^^");
}

#[test]
fn odd_positions_and_long_lines_are_reported_briefly() {
    let at = |location: &str| format!("func.func @f() {{ arith.constant 1 : i32 loc({location}) }}");
    let long = format!("{0} bad {0}", " ".repeat(100_000));
    for source in [at("\"<stdin>\":0:0"), at("\"<stdin>\":9:1"), at("\"<stdin>\":1:4000000000"), at("\".\":1:1"), long]
    {
        for colour in ["", "1"] {
            let outcome = Outcome::of(command("opt", &[]).env("CLICOLOR_FORCE", colour), &source);
            outcome.assert_fails("error");
            assert!(outcome.errors.len() < 1500, "{}", outcome.errors);
        }
    }
}
