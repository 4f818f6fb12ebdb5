// One import gives a program all that it needs to write a source, a widget, a notifier and a tab.
@_exported import VitrineAlerts
@_exported import VitrineClient
@_exported import VitrineConfig
@_exported import VitrineFlow
@_exported import VitrineFormats
@_exported import VitrineHTTP
@_exported import VitrineJSON
@_exported import VitrineLive
@_exported import VitrineLoop
@_exported import VitrineRx
@_exported import VitrineScreens
@_exported import VitrineSources
@_exported import VitrineStore
@_exported import VitrineSupport
@_exported import VitrineWidgets
