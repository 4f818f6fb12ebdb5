import VitrineDashboard

Vitrine.main()
