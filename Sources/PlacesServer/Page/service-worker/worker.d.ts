/** The addresses of the page's copy and of the list of all files, which are written before the worker's own text. */
declare const SITE: { page: string; list: string };

/** What the worker tells the page. */
interface StorageReport {
  scope: string;
  stage: "storing" | "ready" | "failed";
  fraction: number;
  /** Whether an earlier version is stored, and goes on answering. */
  isUpdate: boolean;
  /** Whether it failed for want of room. */
  isFull?: boolean;
}
