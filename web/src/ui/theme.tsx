import { Monitor, Moon, Sun } from "lucide-react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { MenuItem, MenuSection } from "./menu";

export const THEMES = [
  { id: "system", label: "Match system", icon: Monitor },
  { id: "light", label: "Light", icon: Sun },
  { id: "dark", label: "Dark", icon: Moon },
] as const;

type Theme = (typeof THEMES)[number]["id"];

export const useTheme = create<{ theme: Theme }>()(
  persist((): { theme: Theme } => ({ theme: "system" }), { name: "easel-theme" }),
);

export function setTheme(theme: Theme) {
  useTheme.setState({ theme });
}

/** Keeps the page's colours in step with the chosen theme. */
export function followTheme() {
  const apply = () => document.documentElement.setAttribute("data-theme", useTheme.getState().theme);
  apply();
  useTheme.subscribe(apply);
}

/** The theme switch, for use inside a `Menu`. */
export function ThemeMenuSection() {
  const theme = useTheme((state) => state.theme);
  return (
    <MenuSection title="Theme" selectionMode="single" selectedKeys={[theme]}>
      {THEMES.map(({ id, label, icon }) => (
        <MenuItem key={id} id={id} icon={icon} onAction={() => setTheme(id)}>
          {label}
        </MenuItem>
      ))}
    </MenuSection>
  );
}
