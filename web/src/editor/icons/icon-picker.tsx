import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useRef, useState } from "react";
import { ListBox, ListBoxItem } from "react-aria-components";
import { api, unwrap } from "../../api/client";
import { queryClient } from "../../api/query-client";
import { Loaded } from "../../page/loaded";
import { useDebounced } from "../../page/use-debounced";
import { count, SearchField } from "../../ui";
import styles from "./icon-picker.module.css";

const LIMIT = 200;

const iconsQuery = (q: string) => ({
  queryKey: ["icons", q],
  queryFn: () => unwrap(api.GET("/api/v1/icons", { params: { query: { q, limit: LIMIT } } })),
  staleTime: Infinity,
});

export const iconLabel = (name: string): string => name.replaceAll("-", " ");

/** Searches the icons by name and by tag. Enter in the field picks the best match. */
export function IconPicker({ onPick }: { onPick(name: string): void }) {
  const [typed, setTyped] = useState("");
  const sought = useDebounced(typed.trim(), 120);
  const query = useQuery({ ...iconsQuery(sought), placeholderData: keepPreviousData });
  const list = useRef<HTMLDivElement>(null);

  async function pickBest() {
    const found = typed.trim() ? await queryClient.fetchQuery(iconsQuery(typed.trim())).catch(() => undefined) : undefined;
    if (found?.icons[0]) onPick(found.icons[0].name);
  }

  function goToList(event: KeyboardEvent) {
    if (event.key === "ArrowDown" && event.target instanceof HTMLInputElement) list.current?.focus();
  }

  return (
    <div className={styles.picker} onKeyDownCapture={goToList}>
      <SearchField dense autoFocus label="Search icons" value={typed} onChange={setTyped} onSubmit={pickBest} />
      <Loaded query={query}>
        {({ icons, total }) => (
          <>
            <ListBox
              ref={list}
              aria-label="Icons"
              layout="grid"
              items={icons}
              className={styles.icons}
              onAction={(name) => onPick(String(name))}
            >
              {({ name, path }) => (
                <ListBoxItem id={name} textValue={name} aria-label={iconLabel(name)} className={styles.icon}>
                  <svg viewBox="0 0 24 24">
                    <title>{iconLabel(name)}</title>
                    <path d={path} />
                  </svg>
                </ListBoxItem>
              )}
            </ListBox>
            <small role="status">
              {total === 0 && "No icon matches. Try another English word."}
              {total > 0 &&
                (total > icons.length
                  ? `${icons.length} of ${count(total, "icon")}. Search for the others.`
                  : count(total, "icon"))}
            </small>
          </>
        )}
      </Loaded>
    </div>
  );
}
