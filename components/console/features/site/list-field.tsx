import { ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Empty, Panel } from '@/components/ui/panel';
import { companyLimits } from '@/lib/site/company-limits';

interface ListFieldProps<Item> {
  name: 'social' | 'team';
  items: Item[];
  blank: Item;
  onChange: (items: Item[]) => void;
  fields: (item: Item, index: number, change: (some: Partial<Item>) => void) => ReactNode;
}

/** A list whose entries can be added, changed, moved and removed. */
export function ListField<Item>({
  name,
  items,
  blank,
  onChange,
  fields,
}: ListFieldProps<Item>): ReactElement {
  const t = useTranslations('siteEditor.company');
  const addButton = useRef<HTMLButtonElement>(null);
  const without = (index: number): Item[] => items.filter((_item, at) => at !== index);

  const add = (
    <Button
      ref={addButton}
      size="sm"
      aria-disabled={items.length >= companyLimits[name]}
      onClick={() => onChange([...items, blank])}
    >
      <Plus aria-hidden />
      {t(`${name}.add`)}
    </Button>
  );
  return (
    <Panel title={t(`${name}.title`)} aside={add}>
      {items.length === 0 && <Empty title={t(`${name}.none`)} />}
      {items.map((item, index) => (
        <div
          key={index}
          role="group"
          aria-label={t(`${name}.entry`, { number: index + 1 })}
          className="flex items-start gap-2 border-line p-4 not-last:border-b"
        >
          <div className="grid min-w-0 flex-1 grid-cols-1 gap-3 sm:grid-cols-2">
            {fields(item, index, (some) =>
              onChange(items.map((one, at) => (at === index ? { ...one, ...some } : one))),
            )}
          </div>
          <div className="grid gap-1">
            <Button
              size="sm"
              variant="quiet"
              aria-label={t('moveUp')}
              aria-disabled={index === 0}
              onClick={() => {
                const moved = without(index);
                moved.splice(index - 1, 0, item);
                onChange(moved);
              }}
            >
              <ArrowUp aria-hidden />
            </Button>
            <Button
              size="sm"
              variant="quiet"
              aria-label={t('remove')}
              onClick={() => {
                onChange(without(index));
                addButton.current?.focus({ preventScroll: true });
              }}
            >
              <Trash2 aria-hidden />
            </Button>
          </div>
        </div>
      ))}
    </Panel>
  );
}
