import { useEffect, useState } from "react";
import { dateTime, relativeTime } from "./format";

/** A relative time that keeps itself current, with the full date on hover. */
export function RelativeTime({ time }: { time: string }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 30_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={time} title={dateTime(time)}>
      {relativeTime(time)}
    </time>
  );
}
