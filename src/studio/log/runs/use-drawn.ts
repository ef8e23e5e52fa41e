import { useEffect } from 'react';
import { useView } from '../view-store';

/** The facets read every summary, so they wait until what the user came for is `ready`. */
export function useDrawn(ready: boolean): void {
  const listing = useView((view) => view.listing);
  useEffect(() => {
    if (ready) useView.setState({ drawn: listing });
  }, [ready, listing]);
}
