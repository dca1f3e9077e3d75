import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Options } from '@/components/console/kit/forms/fields';
import { Choice, Select } from '@/components/ui/field';
import { Panel } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import type { LayerChoice } from '@/lib/formats/options';
import { listedSystems } from '@/lib/geo/reference-systems';
import { encodings, fieldNames, type ColumnRole } from '@/lib/records/file-vocabulary';
import type { FileLayer, ImportChoices, PendingImport } from './questions';

interface EncodingSelectProps {
  /** The person's choice. With none, the encoding is detected. */
  chosen: string | undefined;
  /** What the file was last read as. */
  found: string | null | undefined;
  onChange(encoding: string): void;
}

export function EncodingSelect({ chosen, found, onChange }: EncodingSelectProps): ReactElement {
  const t = useTranslations('imports.reading');
  return (
    <Select
      label={t('encoding')}
      hint={t('encodingHint')}
      value={chosen ?? ''}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">
        {found && !chosen ? t('detected', { name: found.toUpperCase() }) : t('detect')}
      </option>
      <Options values={encodings} labelOf={(encoding) => encoding.toUpperCase()} />
    </Select>
  );
}

interface SystemSelectProps {
  layer: Pick<FileLayer, 'system' | 'suggestions' | 'doubt'>;
  chosen?: string;
  onChange(change: LayerChoice): void;
}

export function SystemSelect({
  layer: { system, suggestions, doubt },
  chosen,
  onChange,
}: SystemSelectProps): ReactElement {
  const t = useTranslations('imports.reading');
  const suggested = (code: string): FileLayer['suggestions'][number] | undefined =>
    suggestions.find(({ crs }) => crs === code);
  const groups = [
    { label: t('suggested'), systems: listedSystems.filter(({ code }) => suggested(code)) },
    { label: t('allSystems'), systems: listedSystems.filter(({ code }) => !suggested(code)) },
  ];
  const own = system && system.basis !== 'chosen' ? system.name : null;

  return (
    <Select
      label={t('system')}
      hint={doubt ?? (system && t(`basis.${system.basis}`))}
      className="col-span-full"
      value={chosen ?? ''}
      onChange={({ target: { value } }) => {
        const axes = suggested(value)?.axes;
        onChange({ crs: value || undefined, ...(axes && { axes }) });
      }}
    >
      <option value="">{own ?? t(chosen ? 'asInFile' : 'choose')}</option>
      {groups.map(
        ({ label, systems }) =>
          systems.length > 0 && (
            <optgroup key={label} label={label}>
              {systems.map(({ code, name }) => (
                <option key={code} value={code}>
                  {name} ({code})
                </option>
              ))}
            </optgroup>
          ),
      )}
    </Select>
  );
}

interface LayerSettingsProps {
  layer: FileLayer;
  choice: LayerChoice;
  /** The file has other layers, so this one can be left out. */
  optional: boolean;
  onChange(choice: LayerChoice): void;
}

const POSITION_ROLES = ['lat', 'lon', 'position'] as const;

function Sample({ layer: { name, headings, sample } }: { layer: FileLayer }): ReactElement {
  const t = useTranslations('imports.reading');
  return (
    <Table
      label={`${t('sample')} ${name}`}
      className="col-span-full rounded-sm border border-line whitespace-nowrap"
    >
      <TableHead columns={headings} />
      <tbody>
        {sample?.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** How one sheet or layer was read. Each assumption is a control that changes it. */
function LayerSettings({ layer, choice, optional, onChange }: LayerSettingsProps): ReactElement {
  const t = useTranslations('imports.reading');
  const columns = { ...layer.columns, ...choice.columns };
  const change = (changed: LayerChoice): void => onChange({ ...choice, ...changed });

  function chooseColumn(role: ColumnRole, heading: string): void {
    const { lat, lon } = columns;
    // A position is in two columns or in one, so choosing one way clears the other.
    const others =
      role === 'position'
        ? { lat: '', lon: '' }
        : role === 'lat' || role === 'lon'
          ? { lat, lon, position: '' }
          : {};
    change({ columns: { ...choice.columns, ...others, [role]: heading } });
  }
  const columnSelect = (role: ColumnRole): ReactElement => (
    <Select
      key={role}
      label={t(`roles.${role}`)}
      className={role === 'position' ? 'col-span-full' : undefined}
      value={columns[role] ?? ''}
      onChange={({ target }) => chooseColumn(role, target.value)}
    >
      <option value="">{t('noColumn')}</option>
      <Options values={layer.headings} />
    </Select>
  );
  const summary = `${t(`formats.${layer.format}`)}${layer.features === 0 ? '' : ` · ${t('features', { count: layer.features })}`}`;
  const filledFields = fieldNames
    .filter((role) => columns[role])
    .map((role) => `${t(`roles.${role}`)} ← ${columns[role]}`);

  return (
    <div
      role="group"
      aria-label={layer.name || summary}
      className="grid grid-cols-1 gap-3 p-4 sm:grid-cols-2"
    >
      <h3 className="col-span-full text-sm wrap-anywhere">
        {layer.name && <span className="mr-2 font-semibold">{layer.name}</span>}
        <span className="text-muted">{summary}</span>
      </h3>
      {optional && (
        <div className="col-span-full">
          <Choice
            checked={choice.ignore ?? false}
            onChange={({ target }) => change({ ignore: target.checked })}
          >
            {t('leaveOut')}
          </Choice>
        </div>
      )}
      {!choice.ignore && layer.sample && (
        <>
          <Sample layer={layer} />
          {POSITION_ROLES.map(columnSelect)}
        </>
      )}
      {!choice.ignore && layer.needs !== 'columns' && (
        <>
          <SystemSelect layer={layer} chosen={choice.crs} onChange={change} />
          <div className="col-span-full">
            <Choice
              checked={choice.axes === 'swapped'}
              onChange={({ target }) => change({ axes: target.checked ? 'swapped' : undefined })}
            >
              {t('swapped')}
            </Choice>
          </div>
          {layer.headings.length > 0 && (
            <details className="col-span-full text-sm">
              <summary className="cursor-pointer py-1.5 font-medium">
                {t('fields')}{' '}
                <span className="font-normal wrap-anywhere text-muted">
                  {filledFields.join(' · ')}
                </span>
              </summary>
              <div className="mt-2 grid grid-cols-1 gap-3 sm:grid-cols-2">
                {fieldNames.map(columnSelect)}
                <p className="col-span-full text-xs text-muted">{t('attributes')}</p>
              </div>
            </details>
          )}
        </>
      )}
    </div>
  );
}

export function ReadingPanel({
  pending: { layers, choices, progress },
  onChange,
}: {
  pending: PendingImport;
  onChange(choices: ImportChoices): void;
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
