// The types of the top page of the app for a phone alone.

interface Window {
  /** Set by `check-browser.js` if this browser cannot run the app. */
  isUnsupported?: boolean;
}

/** The label and the action of the button on the cover. */
type CoverButton = [label: string, action: () => void];

/**
 * The notes that `releases.js` stores. `place` is the URL of the screen that was last shown. Each
 * other note is the id of a release: the one in use, the one downloaded last, the one to go back
 * to, and one that failed to start.
 */
type NoteName = "current" | "next" | "fallback" | "broken" | "place";

/** `release.json`, which `scripts/pocket/site.py` writes. */
interface Release {
  id: string;
  files: ReleaseFile[];
}

interface ReleaseFile {
  /** The path at which the file is served, relative to the site. */
  path: string;
  /** The digest of the file's contents. The file is published under this name. */
  sha256: string;
  /** The size of the gzipped file, in bytes. */
  size: number;
  /** The file's media type. */
  type: string;
}
