import { ApiError, type Schemas, unwrap } from "./client";

/** A connection that carries nothing for this long counts as lost. */
const STALL_TIMEOUT_MS = 30_000;
/** The wait for the answer after the last byte: the network may still hold many, and the server has to read the file. */
const ANSWER_TIMEOUT_MS = 120_000;

export interface Watcher<ServerProgress = never> {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
  /** For a route that can tell how far it has come with the file. */
  onServerProgress?: (progress: ServerProgress) => void;
}

/** A line of an answer that tells its progress. Any other answer is one line: the result itself, or `{error}`. */
interface Line<Answer, ServerProgress> {
  progress?: ServerProgress;
  result?: Answer;
  error?: Schemas["ErrorBody"]["error"];
}

/** Nothing for a line that has not all arrived, or a proxy's own page. */
function lastLine<Parsed>(text: string): Parsed | undefined {
  try {
    return JSON.parse(text.slice(text.lastIndexOf("\n", text.length - 2) + 1));
  } catch {
    return undefined;
  }
}

/** Posts a file's own bytes and returns the JSON answer. `fetch` cannot tell how much of a body it has sent. */
export function postFile<Answer, ServerProgress = never>(
  path: string,
  file: Blob,
  { signal, onProgress, onServerProgress }: Watcher<ServerProgress>,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let watchdog = setTimeout(abort, STALL_TIMEOUT_MS);
    const expectMore = (within: number) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(abort, within);
    };
    request.upload.onprogress = ({ loaded }) => {
      expectMore(loaded < file.size ? STALL_TIMEOUT_MS : ANSWER_TIMEOUT_MS);
      onProgress(loaded / file.size);
    };
    request.onprogress = () => {
      expectMore(ANSWER_TIMEOUT_MS);
      const progress = lastLine<Line<Answer, ServerProgress>>(request.responseText)?.progress;
      if (progress) onServerProgress?.(progress);
    };
    request.onloadend = () => {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", abort);
      const { status, responseText } = request;
      const line = lastLine<Answer & Line<Answer, ServerProgress>>(responseText);
      const data = onServerProgress ? line?.result : line;
      const ok = status < 300 && !line?.error;
      if (signal.aborted) reject(signal.reason);
      else if (ok && !data) reject(new ApiError(0, "OFFLINE", "The connection broke. Check it and try again."));
      else resolve(unwrap<Answer>(Promise.resolve({ data, error: line, response: { ok, status } })));
    };
    signal.addEventListener("abort", abort);
    request.open("POST", path);
    request.setRequestHeader("content-type", "application/octet-stream");
    if (onServerProgress) request.setRequestHeader("accept", "application/x-ndjson");
    request.send(file);
  });
}
