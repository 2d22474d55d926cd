import { QueryClient } from "@tanstack/react-query";

export const SESSION_KEY = ["sign-in"];

function isRefusal(error: Error): boolean {
  return "status" in error && typeof error.status === "number" && error.status >= 400 && error.status < 500;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may well be on this machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: "always", retry: (failures, error) => failures < 2 && !isRefusal(error) },
    mutations: { networkMode: "always" },
  },
});
