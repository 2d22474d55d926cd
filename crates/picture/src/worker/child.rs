//! A worker's own side: it does jobs until its input closes.

use std::{
    io::{self, BufWriter},
    process::exit,
    sync::mpsc,
    time::{Duration, Instant},
};

use easel_worker::{limit_time, run_within_limits};

use super::wire;
use crate::{PictureError, Typefaces, job::Job};

pub(super) fn serve<T: Typefaces>(fonts: impl Fn(Vec<Vec<u8>>) -> T + Send + 'static) -> ! {
    let (requests, received) = mpsc::channel();
    let working = run_within_limits(move || work(received, fonts));
    // Input closes when the parent ends, however it does. A job that is running then ends too.
    while working.is_ok()
        && let Ok(request) = wire::read(&mut io::stdin())
        && requests.send(request).is_ok()
    {}
    exit(1)
}

fn work<T: Typefaces>(
    requests: mpsc::Receiver<Vec<Vec<u8>>>,
    fonts: impl Fn(Vec<Vec<u8>>) -> T,
) -> io::Result<()> {
    let mut spent = Duration::ZERO;
    for request in requests {
        let started = Instant::now();
        let mut parts = request.into_iter();
        let (job, file) = parts.next().zip(parts.next()).ok_or(io::ErrorKind::InvalidData)?;
        let job: Job = postcard::from_bytes(&job).map_err(io::Error::other)?;
        limit_time(spent + job.time_limit())?;
        let (result, files): (Result<_, PictureError>, _) =
            match job.run(&file, &fonts(parts.collect())) {
                Ok(output) => (Ok(output.value), output.files),
                Err(error) => (Err(error), Vec::new()),
            };
        let result = postcard::to_stdvec(&result).map_err(io::Error::other)?;
        let parts: Vec<&[u8]> =
            [&result[..]].into_iter().chain(files.iter().map(AsRef::as_ref)).collect();
        wire::write(&mut BufWriter::new(io::stdout().lock()), &parts)?;
        spent += started.elapsed();
    }
    Ok(())
}
