import { useQuery } from "@tanstack/react-query";
import { projectMastersQuery } from "../../../masters/masters";
import { Button } from "../../../ui";
import { addMasters } from "../../commands";
import { useRoom } from "../../room";
import { useProjectOf } from "../../routes";

/** Brings in the project's masters, or else Easel's own. */
export function AddMastersButton({ dense }: { dense?: boolean }) {
  const room = useRoom();
  const hasOwn = useQuery(projectMastersQuery(useProjectOf(room.id)?.id)).data?.name;
  return (
    <Button dense={dense} variant="primary" onPress={() => addMasters(room)}>
      {hasOwn ? "Use the project’s masters" : "Use Easel’s masters"}
    </Button>
  );
}
