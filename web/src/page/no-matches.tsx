import { SearchX } from "lucide-react";
import { EmptyState } from "../ui";

export function NoMatches() {
  return (
    <EmptyState icon={SearchX} title="Nothing matches">
      Try fewer or other words.
    </EmptyState>
  );
}
