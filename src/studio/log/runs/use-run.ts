import { useState } from 'react';
import { RunReader } from '../../../jobs/runs/run-reader';
import { storyOf } from '../../../journal/runs/story';
import { useLoaded } from '../../kit/use-loaded';
import { useView } from '../view-store';

/** A run's records and story, kept current. Of a run longer than `most`, it has those that are near record `near`. */
export function useRun(run: string, most: number, near: number | undefined) {
  const chunks = useView((view) => view.chunks);
  const [reader] = useState(() => new RunReader(run));
  return useLoaded(
    async (control) => {
      const read = await reader.read(chunks, most, near, control);
      return { ...read, lines: storyOf(read.records) };
    },
    [reader, chunks, most, near],
  );
}
