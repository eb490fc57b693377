// What the top page of the app for a phone alone works with.

interface Window {
  /** Set by `fit.js` if this browser cannot run the app. */
  isUnfit?: boolean;
}

/** The button on the cover: its label, and what it does. */
type CoverButton = [label: string, action: () => void];

/** What a release may be named as. `place` names the screen that was last shown instead. */
type Role = "current" | "next" | "fallback" | "broken" | "place";

/** `release.json`, which `scripts/pocket/site.py` writes. */
interface Release {
  id: string;
  files: ReleaseFile[];
}

interface ReleaseFile {
  /** Where it is served, under the site's folder. */
  path: string;
  /** The digest of its contents, which is also its name where it is published. */
  sha256: string;
  /** Its size in bytes as it is published, in gzip. */
  size: number;
  /** Its media type. */
  type: string;
}
