import { type ReactNode, useId } from "react";
import { cx, SearchField } from "../ui";
import styles from "./page.module.css";

interface PageProps {
  title: string;
  description?: ReactNode;
  picture?: ReactNode;
  actions?: ReactNode;
  /** For forms, which read badly at full width. */
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, description, picture, actions, narrow, children }: PageProps) {
  return (
    <div className={cx(styles.page, narrow && styles.narrow)}>
      <title>{`${title} · Easel`}</title>
      <header className={styles.header}>
        <div>
          <div className={styles.title}>
            {picture}
            <h1>{title}</h1>
          </div>
          {description && <p>{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </header>
      {children}
    </div>
  );
}

export function Section({
  title,
  description,
  actions,
  children,
}: Pick<PageProps, "title" | "description" | "actions" | "children">) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={styles.section}>
      <div className={styles.header}>
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p>{description}</p>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

/** Controls side by side. With `spread`, the last goes to the far end. */
export function Row({ spread, children }: { spread?: boolean; children: ReactNode }) {
  return <div className={cx(styles.row, spread && styles.spread)}>{children}</div>;
}

/** Fields side by side, in equal widths. */
export function Columns({ children }: { children: ReactNode }) {
  return <div className={styles.columns}>{children}</div>;
}

export function Card({ className, children }: { className?: string; children: ReactNode }) {
  return <div className={cx(styles.card, className)}>{children}</div>;
}

/** One line of a settings card: what it is on the left, its control on the right. */
export function Setting({ title, description, children }: Pick<PageProps, "title" | "description" | "children">) {
  return (
    <div className={styles.setting}>
      <div>
        <h3>{title}</h3>
        {description && <p>{description}</p>}
      </div>
      {children}
    </div>
  );
}

export function Muted({ children }: { children: ReactNode }) {
  return <span className={styles.muted}>{children}</span>;
}

/** A name with a quieter second line, and perhaps a picture before both. */
export function Identity({ picture, name, detail }: { picture?: ReactNode; name: ReactNode; detail?: ReactNode }) {
  return (
    <div className={styles.identity}>
      {picture}
      <div>
        <div>{name}</div>
        {detail && <small>{detail}</small>}
      </div>
    </div>
  );
}

/** Keeps a form or a short list at a width that reads well, on a page that is wide. */
export function Readable({ children }: { children: ReactNode }) {
  return <div className={styles.readable}>{children}</div>;
}

export function SearchBox(props: { label: string; value: string; onChange: (text: string) => void }) {
  return <SearchField {...props} className={styles.search} />;
}
