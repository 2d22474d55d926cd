import type { ComponentProps } from "react";
import { FileTrigger } from "react-aria-components";
import { Button } from "../ui";

interface FileButtonProps extends ComponentProps<typeof Button> {
  accept?: string[];
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps) {
  return (
    <FileTrigger acceptedFileTypes={accept} allowsMultiple={multiple} onSelect={(files) => files?.length && onFiles([...files])}>
      <Button {...button} />
    </FileTrigger>
  );
}
