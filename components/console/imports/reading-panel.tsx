import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Panel } from '@/components/ui/panel';
import { EncodingSelect } from './encoding-select';
import { LayerSettings } from './layer-settings';
import type { Choices, Draft } from './draft';

export function ReadingPanel({
  draft: { layers, choices, progress },
  onChange,
}: {
  draft: Draft;
  onChange(choices: Choices): void;
}): ReactElement {
  const t = useTranslations('imports.reading');
  const found = [...new Set(layers.flatMap(({ encoding }) => encoding ?? []))].join(', ');
  const layerChoices = new Map(Object.entries(choices.layers));

  return (
    <Panel title={t('title')}>
      <fieldset disabled={progress?.step === 'saving'} className="min-w-0 divide-y divide-line">
        {layers.map((layer) => (
          <LayerSettings
            key={layer.name}
            layer={layer}
            choice={layerChoices.get(layer.name) ?? {}}
            optional={layers.length > 1}
            onChange={(choice) =>
              onChange({ ...choices, layers: { ...choices.layers, [layer.name]: choice } })
            }
          />
        ))}
        {found && (
          <div className="p-4">
            <EncodingSelect
              chosen={choices.encoding}
              found={found}
              // Layers and their headings may have other names in another encoding.
              onChange={(encoding) => onChange({ ...choices, encoding, layers: {} })}
            />
          </div>
        )}
      </fieldset>
    </Panel>
  );
}
