import { useEffect } from "react";
import { useSearchParams } from "wouter";
import { zoomToSelection } from "./commands";
import type { RoomClient } from "./room";

/** Goes to the artboard that the address names, and then takes it out of the address. The canvas must have been measured. */
export function useLinkedArtboard(room: RoomClient): void {
  const [search, setSearch] = useSearchParams();
  const id = search.get("artboard");
  useEffect(() => {
    if (id === null) return;
    setSearch({}, { replace: true });
    room.reveal([id]);
    room.select([id]);
    zoomToSelection(room);
  }, [room, id, setSearch]);
}
