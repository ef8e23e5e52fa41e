import { useMemo, useState } from 'react';
import type { JobControl } from '../../../jobs/runner';
import { RunReader } from '../../../jobs/runs/run-reader';
import { storyOf } from '../../../journal/runs/story';
import { useLoaded } from '../use-loaded';
import { useView } from '../view-store';

/** A run's records and story, kept current. Of a run longer than `most`, it has those that are near record `near`. */
export function useRun(run: string, most: number, near: number | undefined) {
  const chunks = useView((view) => view.chunks);
  const [reader] = useState(() => new RunReader(run));
  return useLoaded(
    useMemo(
      () => async (control: JobControl) => {
        const read = await reader.read(chunks, most, near, control);
        return { ...read, lines: storyOf(read.records) };
      },
      [reader, chunks, most, near],
    ),
  );
}
