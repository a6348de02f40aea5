/** Read a QR code with the camera, where the browser can do that by itself. */

import { openDialog } from "../components/dialog.js";
import { h } from "../dom.js";
import { pause } from "./routes.js";

export async function canScan() {
  return Boolean((await globalThis.BarcodeDetector?.getSupportedFormats())?.includes("qr_code"));
}

/** The code's text, or null if the reader closes the camera first. */
export async function scan() {
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { facingMode: "environment" } })
    .catch(() => {
      throw new Error("The camera is not available. Paste the code instead.");
    });
  const video = h("video", { class: "camera", playsinline: true, "aria-label": "Camera" });
  const dialog = openDialog("Point at the laptop's code", video);
  try {
    video.srcObject = stream;
    await video.play();
    const detector = new BarcodeDetector({ formats: ["qr_code"] });
    while (dialog.open) {
      const [found] = await detector.detect(video);
      if (found) return found.rawValue;
      await pause(150);
    }
    return null;
  } finally {
    for (const track of stream.getTracks()) track.stop();
    dialog.close();
  }
}
