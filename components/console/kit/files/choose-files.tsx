import { clsx } from 'clsx';
import {
  useEffect,
  useEffectEvent,
  useState,
  type ReactElement,
  type ReactNode,
  type RefObject,
} from 'react';
import { Button, buttonClass } from '@/components/ui/button';

interface FilePickerProps {
  multiple?: boolean;
  primary?: boolean;
  onFiles: (files: File[]) => void;
  children: ReactNode;
}

/** A button that opens the browser's file chooser. */
export function FilePicker({
  multiple,
  primary,
  onFiles,
  children,
}: FilePickerProps): ReactElement {
  return (
    <label
      className={clsx(
        buttonClass({ size: 'sm', variant: primary ? 'primary' : 'secondary' }),
        'relative text-center outline-offset-2 outline-accent has-focus-visible:outline-2',
      )}
    >
      {children}
      <input
        type="file"
        multiple={multiple}
        className="sr-only"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that the same file can be chosen again once it has been corrected.
          target.value = '';
        }}
      />
    </label>
  );
}

/** A button that opens the browser's folder chooser. It gives every file within the folder. */
export function FolderPicker({ onFiles, children }: FilePickerProps): ReactElement {
  function choose(): void {
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      webkitdirectory: true,
    });
    input.addEventListener('change', () => onFiles([...(input.files ?? [])]));
    input.click();
  }
  return (
    <Button size="sm" onClick={choose}>
      {children}
    </Button>
  );
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    // As a chosen folder's files have it.
    return [Object.defineProperty(file, 'webkitRelativePath', { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder's entries come a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await filesUnder(inner)));
  }
}

/** What was dropped, with each folder's files in its place. A folder that cannot be read stays, to be reported. */
async function withFoldersOpened({ items }: DataTransfer): Promise<File[]> {
  const opened = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    const itself = file ? [file] : [];
    return entry?.isDirectory ? filesUnder(entry).catch(() => itself) : itself;
  });
  return (await Promise.all(opened)).flat();
}

/**
 * Takes files dropped anywhere on the page, unless a dialog is open that does not hold `box`: one that
 * missed its box would replace the page. Returns whether files are being dragged over the page.
 * A `lastResort` gets only those that nothing else on the page takes.
 */
export function useDroppedFiles(
  onFiles: (files: File[]) => void,
  { lastResort = false, box }: { lastResort?: boolean; box?: RefObject<HTMLElement | null> } = {},
): boolean {
  const [dragging, setDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // A box of its own has taken it, such as a detection's for photos.
    const isFree =
      !event.defaultPrevented &&
      [...document.querySelectorAll('dialog[open]')].every((one) =>
        one.contains(box?.current ?? null),
      );
    event.preventDefault();
    setDragging(isFree && event.type === 'dragover');
    if (isFree && event.type === 'drop') void withFoldersOpened(event.dataTransfer).then(onFiles);
  });
  useEffect(() => {
    const listening = new AbortController();
    // An event reaches the body first, then the document, then the window.
    const isInDialog = box?.current?.closest('dialog');
    const page: GlobalEventHandlers = lastResort ? window : isInDialog ? document.body : document;
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      page.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    return () => listening.abort();
  }, [lastResort, box]);
  return dragging;
}
