import { Moon, Sun, SunMoon } from 'lucide-react';
import { useLayoutEffect, useState } from 'react';
import { IconButton } from '../kit/Button';

// Not a setting in the database, because it must be known before the first paint.
const KEY = 'okay-guard:theme';

const THEMES = {
  system: { icon: SunMoon, next: 'dark' },
  dark: { icon: Moon, next: 'light' },
  light: { icon: Sun, next: 'system' },
} as const;

export function ThemeButton() {
  const [theme, setTheme] = useState<keyof typeof THEMES>(() => {
    const stored = localStorage.getItem(KEY);
    return stored === 'dark' || stored === 'light' ? stored : 'system';
  });
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const { icon, next } = THEMES[theme];
  return (
    <IconButton
      icon={icon}
      label={`Theme: ${theme}. Switch to ${next}`}
      onClick={() => {
        setTheme(next);
        localStorage.setItem(KEY, next);
      }}
    />
  );
}
