import { type ComponentType, useEffect, useState } from "react";
import { Loading } from "../ui";

/** Like React's `lazy`, which keeps its fallback on show for 300 ms however soon the code arrives. */
export function lazyPage<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let Loaded: ComponentType<Props> | undefined;
  const preload = async () => {
    Loaded = (await load()).default;
  };
  function Page(props: Props) {
    const [outcome, setOutcome] = useState<{ error?: unknown } | undefined>(Loaded && {});
    useEffect(() => {
      if (outcome) return;
      preload().then(
        () => setOutcome({}),
        (error) => setOutcome({ error }),
      );
    }, [outcome]);
    if (outcome?.error) throw outcome.error;
    return Loaded ? <Loaded {...props} /> : <Loading />;
  }
  return Object.assign(Page, { preload });
}
