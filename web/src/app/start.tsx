import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followTheme } from "../ui/theme";
import { App, preloadPage } from "./app";

followTheme();
preloadPage(location.pathname);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
