//! Learning what a subject lacks, by trying each step on each kind once.

use nio_selector_model::{
    Answer, Attachment, Call, ChannelId, Failure, KeyId, Kind, Ops, Race, SelectorId,
};

use super::Runner;
use crate::judge::{Ending, Mode};
use crate::scenario::{Operand, Scenario, Slot, Step, Verb};
use crate::subject::{Abilities, Breakdown, Feature};

/// Finds what the runner's subject answers with `!Unsupported`. Wrong answers do not matter here.
pub fn probe(runner: &mut Runner) -> Result<Abilities, Breakdown> {
    let mut abilities = Abilities::default();
    let mut hanging = Vec::new();
    for feature in Feature::all() {
        let steps = trial(feature, &abilities);
        let verbs = || steps.iter().flat_map(Step::calls).map(Verb::of);
        if matches!(feature, Feature::Call(verb, Some(kind)) if verb != Verb::OpenChannel && !abilities.kinds().any(|known| known == kind))
        {
            abilities.remove(feature);
        } else if !verbs().any(|verb| hanging.contains(&verb)) {
            let played = runner
                .play(&Scenario::of(runner.launcher().profile, steps.clone()), Mode::Loosely)?;
            if played.ending == Ending::Skipped {
                abilities.remove(feature);
            }
            // A verb that hangs would cost the whole patience again on every other kind.
            let hung = played
                .exchanges
                .iter()
                .filter(|exchange| exchange.answer == Answer::Failed(Failure::Hang));
            hanging.extend(hung.flat_map(|exchange| exchange.step.calls()).map(Verb::of));
        }
    }
    Ok(abilities)
}

/// The shortest scenario that uses `feature`.
fn trial(feature: Feature, abilities: &Abilities) -> Vec<Step> {
    use Verb::*;
    let Feature::Call(verb, kind) = feature else {
        let thread = vec![example(Wakeup, Kind::Tcp)];
        return vec![
            Step::Call(example(OpenSelector, Kind::Tcp)),
            Step::Race(Race(vec![thread; 2])),
        ];
    };
    let needs = |slot| verb.slots().contains(&slot);
    let lead_in: &[Verb] = match verb {
        OpenSelector | OpenChannel => &[],
        Join => &[OpenSelector, Select],
        CallbackReturn | CallbackThrow => &[OpenSelector, OpenChannel, Register, CallbackEnter],
        _ if needs(Slot::Key) => &[OpenSelector, OpenChannel, Register],
        _ if needs(Slot::Channel) => &[OpenSelector, OpenChannel],
        _ => &[OpenSelector],
    };
    let writable = || abilities.kinds().find(|kind| kind.valid_ops().contains(Ops::WRITE));
    let kind = kind.or_else(writable).unwrap_or(Kind::Tcp);
    lead_in.iter().chain([&verb]).map(|&verb| Step::Call(example(verb, kind))).collect()
}

/// A call of `verb` on the first selector, channel and key.
fn example(verb: Verb, kind: Kind) -> Call {
    let operand = |slot: &Slot| match slot {
        Slot::NewSelector | Slot::Selector => Operand::Object(SelectorId(0).into()),
        Slot::NewChannel | Slot::Channel => Operand::Object(ChannelId(0).into()),
        Slot::NewKey | Slot::Key => Operand::Object(KeyId(0).into()),
        Slot::Kind => Operand::Kind(kind),
        Slot::Ops => Operand::Ops(kind.valid_ops()),
        Slot::Attachment => Operand::Attachment(Some(Attachment(1))),
        Slot::OptionalAttachment => Operand::Attachment(None),
        Slot::Millis => Operand::Millis(1),
        Slot::Flag => Operand::Flag(false),
    };
    verb.with(&Vec::from_iter(verb.slots().iter().map(operand)))
        .expect("each operand fits its slot")
}
