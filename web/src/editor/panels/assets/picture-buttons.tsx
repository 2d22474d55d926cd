import { Images, ImageUp } from "lucide-react";
import { Button, DialogTrigger, IconButton, Popover } from "../../../ui";
import { chooseFiles, PICTURE_TYPES, readPictures } from "../../commands";
import { useSession } from "../../session";
import { AssetPicker } from "./asset-picker";
import styles from "./asset-picker.module.css";

interface PictureButtonsProps {
  hasPicture: boolean;
  isDisabled: boolean;
  /** Takes a data URI or an asset id. */
  onChoose(source: string): void;
}

/** Chooses one picture, from a file or from the libraries. */
export function PictureButtons({ hasPicture, isDisabled, onChoose }: PictureButtonsProps) {
  const session = useSession();
  async function chooseFile() {
    const [picture] = await readPictures(session, await chooseFiles(PICTURE_TYPES));
    if (picture) onChoose(picture.source);
  }
  return (
    <>
      <Button dense icon={ImageUp} isDisabled={isDisabled} onPress={chooseFile}>
        {hasPicture ? "Replace…" : "Choose a file…"}
      </Button>
      <DialogTrigger>
        <IconButton dense icon={Images} label="Choose from the libraries" isDisabled={isDisabled} />
        <Popover label="Pictures" placement="bottom end" className={styles.popover}>
          {({ close }) => (
            <AssetPicker
              action="Use"
              onPick={({ source }) => {
                onChoose(source);
                close();
              }}
            />
          )}
        </Popover>
      </DialogTrigger>
    </>
  );
}
