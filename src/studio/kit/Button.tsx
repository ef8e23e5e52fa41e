import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import './button.css';

interface ButtonStyle {
  /** At most one `primary` in a group. `quiet` has no border, for toolbars. */
  kind?: 'plain' | 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
}

export function Button({
  kind = 'plain',
  icon: Icon,
  className = '',
  children,
  ...rest
}: ButtonStyle & ComponentProps<'button'>) {
  return (
    <button type="button" className={`button ${kind} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: { label: string; icon: LucideIcon } & ComponentProps<typeof Button>) {
  return <Button kind="quiet" className="icon-only" aria-label={label} title={label} {...rest} />;
}

/** A button that reads as a link, for a value inside a sentence or a cell. */
export function LinkButton({ className = '', ...rest }: ComponentProps<'button'>) {
  return <button type="button" className={`link ${className}`} {...rest} />;
}

interface FileButtonProps extends ButtonStyle, Pick<ComponentProps<'input'>, 'accept' | 'multiple' | 'title'> {
  /** The input's accessible name. */
  children: string;
  folder?: boolean;
  onFiles: (files: File[]) => void;
}

/** A real file input that looks like a button. Choosing the same file again counts as a new choice. */
export function FileButton({ kind = 'plain', icon: Icon, children, folder, onFiles, title, ...rest }: FileButtonProps) {
  return (
    <label className={`button ${kind}`} title={title}>
      {Icon && <Icon aria-hidden />}
      {children}
      <input
        type="file"
        className="visually-hidden"
        {...rest}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          input.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}
