//! What the engine carries out itself: a variant for each `builtin` definition and procedure in
//! `scenarios/rules/core.scn`. To `Builtin::named`, a field has its owner before it: `piece.models`.

include!(concat!(env!("OUT_DIR"), "/builtins.rs"));
