import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { Button } from "../ui";
import styles from "./page.module.css";

export function ShowMore({ query }: { query: UseInfiniteQueryResult }) {
  if (!query.hasNextPage) return null;
  return (
    <Button className={styles.more} isPending={query.isFetchingNextPage} onPress={() => query.fetchNextPage()}>
      Show more
    </Button>
  );
}
