import { ImageOff } from "lucide-react";
import { useState } from "react";
import styles from "./documents.module.css";

export function Thumbnail({ src }: { src: string }) {
  const [failed, setFailed] = useState<string>();
  return (
    <span className={styles.thumbnail}>
      {failed === src ? (
        <ImageOff aria-hidden />
      ) : (
        <img src={src} alt="" loading="lazy" draggable={false} onError={() => setFailed(src)} />
      )}
    </span>
  );
}
