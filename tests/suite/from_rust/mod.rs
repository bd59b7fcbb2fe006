use scenario::Scenario;

#[test]
fn the_ambush_plays_as_it_did() {
    let ambush = Scenario::new("ambush.scn", include_str!("ambush.scn")).unwrap();
    insta::assert_snapshot!(ambush.play(7).unwrap().report());
}
