import { Link } from "react-aria-components";
import styles from "./page.module.css";

export interface PageTab {
  id: string;
  label: string;
  href: string;
}

/** Links to the parts of a page, each of which has its own address. */
export function PageTabs({ label, tabs, current }: { label: string; tabs: PageTab[]; current: string }) {
  return (
    <nav aria-label={label} className={styles.tabs}>
      {tabs.map(({ id, label, href }) => (
        <Link key={id} href={href} aria-current={id === current ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
