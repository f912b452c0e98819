from django.urls import path

from games.siege import views

app_name = "siege"
urlpatterns = [path("new/", views.start, name="start")]
