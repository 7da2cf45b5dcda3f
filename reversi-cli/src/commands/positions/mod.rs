//! `solve` and `search`, which ask about each record and print the answers.

mod answer;
mod query;
pub(crate) mod search;
pub(crate) mod solve;
mod subject;

use std::{fmt::Display, io};

use anyhow::Result;
use indicatif::ProgressBar;
use reversi_core::{
    record::{Problem, Record},
    sized,
};
use reversi_eval::NamedEvaluator;
use reversi_formats::Place;
use reversi_search::{Options, StopReason};
use reversi_study::Engine;

use self::{
    answer::{Answer, Totals},
    query::Query,
    subject::Subject,
};
use crate::{
    Status,
    batch::{self, ShardArg},
    engine::EngineArgs,
    input::SizedInputArg,
    interrupt,
    output::{self, OutputArgs},
};

type Problems<'a> = dyn FnMut(&Place, &Problem<sized::Board>, &Answer) -> Status + Send + 'a;

#[derive(clap::Args)]
struct BatchArgs {
    #[command(flatten)]
    input: SizedInputArg,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl BatchArgs {
    /// Prints each answer and the totals. Where the input gives scores, `compare` gets them.
    fn answer_all(
        &self,
        query: &Query,
        make_engine: fn(NamedEvaluator, Options) -> Engine,
        compare: &mut Problems<'_>,
    ) -> Result<Status> {
        let records = self.shard.select(self.input.records()?);
        let records = records.flat_map(|entry| match entry {
            Ok(entry) => Subject::all_of(entry.record.into_sized(), entry.place, query.empties)
                .into_iter()
                .map(Ok)
                .collect(),
            Err(error) => vec![Err(error.into())],
        });
        let is_small = |subject: &Subject| query.is_small(subject.record.position().board());
        let ask = |engine: &mut Engine, subject: Subject, is_alone| {
            let Subject { record, place, .. } = &subject;
            let spinner = if is_alone { output::spinner() } else { ProgressBar::hidden() };
            let tell = |line: &dyn Display| {
                if !spinner.is_hidden() {
                    spinner.set_message(format!("{place}: {line}"));
                }
            };
            let answer =
                interrupt::during(|cancel| query.ask(engine, record.position(), cancel, tell));
            Ok((subject, answer?))
        };

        let mut totals = Totals::default();
        let print = |(Subject { record, place, origin }, answer): (_, Answer)| {
            totals.add(&answer);
            let number = origin.map_or(totals.positions, |origin| origin.game);
            output::print(match totals.positions {
                _ if self.output.json => answer.json(origin)?,
                1 => format!("{}\n{}", Answer::HEADER, answer.row(number)),
                _ => answer.row(number),
            })?;
            Ok(match (record, answer.report.stop_reason()) {
                (_, Some(StopReason::Cancelled)) => Status::Interrupted,
                (Record::Problem(problem), _) if problem.score().is_some() => {
                    compare(&place, &problem, &answer)
                }
                _ => Status::Success,
            })
        };
        let status = batch::run(&self.engine, make_engine, records, is_small, ask, print)?;
        if totals.positions > 1 && !self.output.json {
            output::print(format_args!("\n{totals}"))?;
        }
        Ok(status)
    }

    /// Prints the command's last word, which has no place among lines of JSON.
    fn conclude(&self, line: String) -> io::Result<()> {
        if !self.output.json {
            return output::print(line);
        }
        output::note(line);
        Ok(())
    }
}
