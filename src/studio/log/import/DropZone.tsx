import { FolderInput } from 'lucide-react';
import { useEffect, useState } from 'react';
import { droppedFiles } from './folder';
import { startImport } from './import-store';

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') === true;

/** While it is mounted, files and folders that are dropped anywhere on the page are imported. */
export function DropZone() {
  // Each element that the pointer crosses is entered before the last one is left.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const unmounted = new AbortController();
    const on = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      addEventListener(type, (event) => hasFiles(event) && handle(event), { signal: unmounted.signal });
    on('dragenter', () => setDepth((entered) => entered + 1));
    on('dragleave', () => setDepth((entered) => Math.max(0, entered - 1)));
    on('dragover', (event) => event.preventDefault());
    on('drop', (event) => {
      event.preventDefault();
      setDepth(0);
      if (event.dataTransfer) startImport(droppedFiles(event.dataTransfer));
    });
    return () => unmounted.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="import-drop bar">
      <FolderInput aria-hidden />
      Drop transcripts, or a folder of them, to import their calls
    </div>
  );
}
