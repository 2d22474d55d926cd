import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { RouterProvider } from "react-aria-components";
import { Route, Switch } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { Loading } from "../ui";
import { ConfirmHost } from "../ui/confirm";
import { ToastHost } from "../ui/toast";

const EditorPage = lazy(() => import("../editor/editor-page"));
const queryClient = new QueryClient();

export function App() {
  return (
    <QueryClientProvider client={queryClient}>
      <RouterProvider navigate={(path) => navigate(path)}>
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/d/:sessionId">{({ sessionId }) => <EditorPage key={sessionId} sessionId={sessionId} />}</Route>
          </Switch>
        </Suspense>
        <ConfirmHost />
        <ToastHost />
      </RouterProvider>
    </QueryClientProvider>
  );
}
