"""The fields of LDtk's schema, up to 1.5.3, that may be left unread. Any other that is not read is reported."""

from ofrenda.i18n import N_
from ofrenda_editor.exchange.importing.unread import UnreadFields

_BOOKKEEPING = """
    __header__ jsonVersion appBuildId nextUid iid uid identifier dummyWorldIid externalLevels externalRelPath
    levelId defUid type __type __identifier
"""
_SETTINGS_OF_THE_EDITOR = """
    .bgColor .backupLimit .backupOnSave .backupRelPath .customCommands .flags .identifierStyle .levelNamePattern
    .minifyJson .tutorialDesc .exportLevelBg .exportPng .exportTiled .imageExportMode .pngFilePattern .simplifiedExport
    defaultGridSize defaultEntityWidth defaultEntityHeight defaultLevelWidth defaultLevelHeight defaultLevelBgColor
    defaultPivotX defaultPivotY worldGridWidth worldGridHeight useAutoIdentifier
"""
_AIDS_TO_EDITING = """
    doc __smartColor uiColor uiFilterTags uiTileRect canSelectWhenInactive hideInList hideFieldsWhenInactive
    inactiveOpacity guideGridWid guideGridHei renderInWorldView useAsyncRender requiredTags excludedTags
    intGridValues.tile intGridValuesGroups.color savedSelections tilesets.tags averageColors realEditorValues
    fieldInstances.__tile entities.color hollow fillOpacity lineOpacity showName
"""
_LIMITS_ON_EDITING = """
    resizableX resizableY keepAspectRatio minWidth minHeight maxWidth maxHeight maxCount limitScope limitBehavior
    allowOutOfBounds
"""
_REPEATED_WHERE_IT_IS_READ = """
    toc exportToToc __neighbours __grid __worldX __worldY bgColor __tilesetRelPath __tilesetDefUid tilesetDefUid
    autoTilesetDefUid overrideTilesetUid pxOffsetX pxOffsetY gridSize __gridSize displayOpacity __cWid __cHei t d
    intGrid enums externalEnums levelFields fieldDefs tagsSourceEnumUid entities.tags entities.pivotX entities.pivotY
    tileRect tileId tilesetId
"""
_ONLY_WITH_SOMETHING_THAT_IS_READ = """
    bgPos bgPivotX bgPivotY parallaxScaling tilePivotX tilePivotY tileOpacity tileRenderMode nineSliceBorders
"""
_OF_A_TILESET_THAT_ONLY_ENTITIES_SHOW = """
    tileGridSize padding spacing pxWid pxHei relPath customData enumTags cachedPixelData
"""
_OF_RULES = """
    autoRuleGroups autoSourceLayerDefUid autoTilesKilledByOtherLayerUid biomeFieldUid optionalRules seed
"""
"""Rules are kept only if they lay the very tiles that LDtk stored, and a note says when they do not."""
_HARMLESS = (
    _BOOKKEEPING,
    _SETTINGS_OF_THE_EDITOR,
    _AIDS_TO_EDITING,
    _LIMITS_ON_EDITING,
    _REPEATED_WHERE_IT_IS_READ,
    _ONLY_WITH_SOMETHING_THAT_IS_READ,
    _OF_A_TILESET_THAT_ONLY_ENTITIES_SHOW,
    _OF_RULES,
)

_PARALLAX = N_("{name}: parallax is not carried over.")
_NO_TILESET = N_("{name}: the layer has tiles but no tileset, so they are left out.")

LDTK_FIELDS = UnreadFields(
    harmless=frozenset(" ".join(_HARMLESS).split()),
    defaults={"parallaxFactorX": 0, "parallaxFactorY": 0},
    messages={
        "parallaxFactorX": _PARALLAX,
        "parallaxFactorY": _PARALLAX,
        "gridTiles": _NO_TILESET,
        "autoLayerTiles": _NO_TILESET,
    },
)
