use scenario::Scenario;

#[test]
fn the_ambush_plays_as_it_did() {
    let ambush = Scenario::new("ambush.scn", include_str!("ambush.scn")).unwrap();
    insta::assert_snapshot!(ambush.play(7).unwrap().report());
}

#[test]
fn a_mistake_has_its_place_and_its_fix() {
    let mistakes = Scenario::builder("a.scn").file("a.scn", "turns 3\nuse fantsy").check();
    assert_eq!(mistakes[0].location.as_ref().unwrap().line, 2);
    assert_eq!(mistakes[0].fix.as_ref().unwrap().text, "fantasy");
}

#[test]
fn a_scenario_is_printed_weighed_and_refereed() -> Result<(), scenario::Error> {
    use scenario::{Armies, DiceOdds, Study, Units, record::balance::Findings};

    let text = "turns 1\nobjective \"Luck\" { at end of turn { red scores roll D6 } }";
    let file = Scenario::builder("toss.scn").file("toss.scn", text);
    let toss = file.clone().build()?;
    assert!(toss.sheet(Units::Inches).markdown().contains("Luck"));
    assert_eq!(DiceOdds::of("2D6")?.record().mean, 7.0);

    let report = file.simulation(Study::new(1, 50))?.run().record();
    let Findings::AsWritten(figures) = report.findings else { panic!("nothing was varied") };
    assert_eq!(figures.results.wins.get("red"), Some(&50));

    let mut referee = toss.referee(1, Armies::Brought)?.referee;
    while let Some(question) = referee.question() {
        referee.respond(if question.dice.is_some() { "4" } else { "" });
    }
    assert_eq!(referee.score().totals, [4.0, 0.0]);
    Ok(())
}
