//! Any bytes, as a scenario file: they are read, laid out, compiled and, if they compile, played.
//! Nothing may panic or hang, and every message must point at real text.

#![no_main]

mod common;

use std::sync::Arc;

use common::{NAME, OneFile, as_file, show};
use libfuzzer_sys::fuzz_target;
use scenario::fuzzing::{
    Agenda, Battle, Bot, Detail, Engine, Gist, FileId, Ink, Origin, Settings, Terms, compile, decode,
    format,
};

fuzz_target!(|bytes: &[u8]| as_file(bytes, exercise));

fn exercise(file: &OneFile) {
    if let Ok(text) = decode(&file.0)
        && let Ok(tidy) = format(FileId::default(), &text)
    {
        assert_eq!(format(FileId::default(), &tidy).as_ref(), Ok(&tidy), "the layout is unsettled");
    }
    let compiled = compile(&Origin::File(NAME.to_owned()), file, &Settings::default());
    compiled.diagnostics.iter().for_each(|mistake| show(mistake, &compiled.program.sources));
    if compiled.has_errors() {
        return;
    }
    let engine = Engine::new(Arc::new(compiled.program));
    let program = engine.program();
    let tests = program.tests.iter().enumerate().take(2);
    let tests = tests.map(|(index, test)| (Agenda::Test(index), test.dice.clone()));
    for (agenda, dice) in tests.chain([(Agenda::Whole, Vec::new())]) {
        let bots = vec![Bot::Standard; program.sides.len()];
        let game = Terms { seed: 1, bots, dice, agenda }.record(&engine);
        game.fault.iter().chain(&game.misfit).for_each(|fault| show(fault, &program.sources));
        let (events, fault) = (&game.events, game.fault.as_ref());
        let battle = Battle { gist: &Gist::of(&engine), events, seed: 1, command: "", fault };
        battle.text(Detail::Notable, Ink::Plain);
        battle.json();
    }
}
