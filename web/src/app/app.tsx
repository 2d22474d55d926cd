import { QueryClientProvider } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { RouterProvider } from "react-aria-components";
import { Route, Switch } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { SetPasswordPage } from "../account/set-password-page";
import { SignInPage } from "../account/sign-in-page";
import { SignedIn } from "../account/signed-in";
import { queryClient } from "../api/query-client";
import { FileDrop } from "../drop/file-drop";
import { UploadTray } from "../files/upload-tray";
import { DialogHost } from "../page/dialogs";
import { SiteTools } from "../site-tools/site-tools";
import { Loading } from "../ui";
import { ConfirmHost } from "../ui/confirm";
import { ToastHost } from "../ui/toast";
import { CrashGuard } from "./crash-guard";

const ConsentPage = lazy(() => import("../oauth/consent-page"));
const EditorPage = lazy(() => import("../editor/editor-page"));
const WorkspacePages = lazy(() => import("./workspace-pages"));

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      <RouterProvider navigate={(path) => navigate(path)}>
        <CrashGuard>
          <Suspense fallback={<Loading />}>
            <Switch>
              <Route path="/sign-in" component={SignInPage} />
              <Route path="/set-password" component={SetPasswordPage} />
              <SignedIn>
                <Switch>
                  <Route path="/d/:sessionId">{({ sessionId }) => <EditorPage key={sessionId} sessionId={sessionId} />}</Route>
                  <Route path="/oauth/authorize" component={ConsentPage} />
                  <WorkspacePages />
                </Switch>
                <DialogHost />
                <SiteTools />
                <UploadTray />
                <FileDrop />
              </SignedIn>
            </Switch>
          </Suspense>
        </CrashGuard>
        <ConfirmHost />
        <ToastHost />
      </RouterProvider>
    </QueryClientProvider>
  );
}
