//! What the model promises beyond accepting right selectors: that it allows no more than its rules
//! say, and names the right rule for what it does not allow.

mod batches_fit_the_answer;
mod blame_is_exact;
mod causes_explain_symptoms;
mod choices_are_exact;
mod culprits_are_exact;
mod illegal_steps_are_named;
mod races_are_judged;
mod script;
mod symmetry_loses_nothing;
mod words_keep_their_meaning;
