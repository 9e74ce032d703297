//! `puzzlebox-functions`. Its one item needs a Lambda runtime, and its own tests give it one.

use std::process::ExitCode;

use puzzlebox_api::routes::Function;

signatures! {
    puzzlebox_functions::run: fn(Function) -> ExitCode;
}
