//! `nio-conform` as its users meet it: arguments and files in, exit codes and output out.

mod bad_drivers_get_no_verdict;
mod bad_scenarios_are_refused;
mod filters_choose_what_counts;
mod known_failures_pass_until_stale;
mod no_child_outlives_a_run;
mod open_choices_never_explode;
mod output_has_manners;
mod printing_and_parsing_agree;
mod recording_keeps_the_rest;
mod reports_tell_the_truth;
mod sandbox;
mod seeds_decide_the_scenarios;
mod stored_formats_stay_readable;
mod subjects_work_behind_exec;
