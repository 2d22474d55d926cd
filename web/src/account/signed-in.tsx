import type { ReactNode } from "react";
import { Redirect } from "wouter";
import { Loaded } from "../page/loaded";
import { MeContext, useSignIn } from "./session";

function signInPath(): string {
  const returnTo = location.pathname + location.search + location.hash;
  return returnTo === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ returnTo })}`;
}

/** Shows its children to a signed-in person, and sends anyone else to sign in and come back. */
export function SignedIn({ children }: { children: ReactNode }) {
  return (
    <Loaded query={useSignIn()}>
      {(me) => (me ? <MeContext value={me}>{children}</MeContext> : <Redirect to={signInPath()} replace />)}
    </Loaded>
  );
}
