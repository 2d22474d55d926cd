import "@fontsource-variable/inter/wght.css";
import "./ui/tokens.css";
import "./ui/base.css";

// Asked for together, the editor's code is fetched and compiled beside the app's, not after it.
import("./app/start");
if (location.pathname.startsWith("/d/")) import("./editor/editor-page");
