import { SearchX } from "lucide-react";
import { EmptyState, LinkButton } from "../ui";

export function NotFound() {
  return (
    <EmptyState icon={SearchX} title="This page is not here" action={<LinkButton href="/">Go to Home</LinkButton>}>
      The link may be wrong, or the page may not be open to you.
    </EmptyState>
  );
}
